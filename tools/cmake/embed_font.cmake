# The font of annotations is compiled in, so that a picture has the same bytes wherever it is made.
find_file(RAYKILN_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype NO_CMAKE_FIND_ROOT_PATH)
require_found(RAYKILN_FONT DejaVuSans.ttf fonts-dejavu-core)

set(font_source ${PROJECT_BINARY_DIR}/embedded_font.cpp)
if(${RAYKILN_FONT} IS_NEWER_THAN ${font_source})
  file(READ ${RAYKILN_FONT} font_bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" font_bytes "${font_bytes}")
  file(WRITE ${font_source} "#include \"film/overlay_painter.h\"

const unsigned char* raykiln::embedded_font() {
  static const unsigned char bytes[] = \"${font_bytes}\";
  return bytes;
}
")
endif()
target_sources(raykiln_library PRIVATE ${font_source})
