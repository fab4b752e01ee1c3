#include "staging/particles/elements.h"

#include <gemmi/elem.hpp>

namespace raykiln {
namespace {

// Jmol's colours by atomic number, as 0xRRGGBB. Hydrogen is darker, to show on white paper, and carbon is lighter,
// to show against the studio's grey.
constexpr uint32_t element_colors[] = {
    0xeeeeee, 0xd9ffff, 0xcc80ff, 0xc2ff00, 0xffb5b5, 0xb2b2b2, 0x3050f8, 0xff0d0d, 0x90e050, 0xb3e3f5, 0xab5cf2,
    0x8aff00, 0xbfa6a6, 0xf0c8a0, 0xff8000, 0xffff30, 0x1ff01f, 0x80d1e3, 0x8f40d4, 0x3dff00, 0xe6e6e6, 0xbfc2c7,
    0xa6a6ab, 0x8a99c7, 0x9c7ac7, 0xe06633, 0xf090a0, 0x50d050, 0xc88033, 0x7d80b0, 0xc28f8f, 0x668f8f, 0xbd80e3,
    0xffa100, 0xa62929, 0x5cb8d1, 0x702eb0, 0x00ff00, 0x94ffff, 0x94e0e0, 0x73c2c9, 0x54b5b5, 0x3b9e9e, 0x248f8f,
    0x0a7d8c, 0x006985, 0xc0c0c0, 0xffd98f, 0xa67573, 0x668080, 0x9e63b5, 0xd47a00, 0x940094, 0x429eb0, 0x57178f,
    0x00c900, 0x70d4ff, 0xffffc7, 0xd9ffc7, 0xc7ffc7, 0xa3ffc7, 0x8fffc7, 0x61ffc7, 0x45ffc7, 0x30ffc7, 0x1fffc7,
    0x00ff9c, 0x00e675, 0x00d452, 0x00bf38, 0x00ab24, 0x4dc2ff, 0x4da6ff, 0x2194d6, 0x267dab, 0x266696, 0x175487,
    0xd0d0e0, 0xffd123, 0xb8b8d0, 0xa6544d, 0x575961, 0x9e4fb5, 0xab5c00, 0x754f45, 0x428296, 0x420066, 0x007d00,
    0x70abfa, 0x00baff, 0x00a1ff, 0x008fff, 0x0080ff, 0x006bff, 0x545cf2, 0x785ce3, 0x8a4fe3, 0xa136d4, 0xb31fd4,
    0xb31fba, 0xb30da6, 0xbd0d87, 0xc70066, 0xcc0059, 0xd1004f, 0xd90045, 0xe00038, 0xe6002e, 0xeb0026};
static_assert(std::size(element_colors) == 109, "heavier elements share the colour of meitnerium");

}  // namespace

std::optional<ElementStyle> element_style(const std::string& symbol) {
  const gemmi::Element element(symbol);
  if (element.atomic_number() == 0 || symbol != element.name()) return std::nullopt;
  // At their covalent radii the atoms of a metal touch. Others would be beads on a string, and at their van der Waals
  // radii the inside of a crystal would be one lump, so they get the mean: bonded atoms merge, and molecules stay
  // apart.
  const double covalent = element.covalent_r(), van_der_waals = std::max<double>(element.vdw_r(), covalent);
  return ElementStyle{
      element.is_metal() ? covalent : std::sqrt(covalent * van_der_waals), van_der_waals,
      srgb_from_hex(element_colors[std::min<size_t>(element.atomic_number(), std::size(element_colors)) - 1])};
}

}  // namespace raykiln
