// Before GCC 12.3, a std::filesystem::path takes a string for Latin-1, though it gives UTF-8 back. The linker puts this
// in the place of that conversion; see tools/cmake/system.cmake.
#include <codecvt>

extern "C" std::codecvt_base::result PATH_CONVERSION(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                                     const char* from_end, const char*& from_next, wchar_t* to,
                                                     wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}
