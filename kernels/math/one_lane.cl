// For a program whose work-items do one thing each, on any device. Include it first.
#undef LANES
#define LANES 1
