// FOR_EACH_BIT(place, bits) { ... } goes through the set bits from the highest.
#define FOR_EACH_BIT(place, bits)                                                                          \
  for (uint place = 0, place##_rest = (bits); place##_rest != 0 && (place = 31 - clz(place##_rest), true); \
       place##_rest ^= 1u << place)
