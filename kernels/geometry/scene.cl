// The device's view of a scene. A kernel that needs one starts its parameters with SCENE_PARAMETERS.
#include "math/lanes.cl"
#include "shared/frame_records.h"
#include "shared/geometry_records.h"
#include "shared/material_records.h"
#include "shared/scene_arrays.h"

#define SCENE_FIELD(Type, name) const __global Type* name;
#define SCENE_PARAMETER(Type, name) , const __global Type* restrict name
#define SCENE_VALUE(Type, name) , name

typedef struct {
  __constant FrameRecord* frame;
  SCENE_ARRAYS(SCENE_FIELD)
} Scene;

#define SCENE_PARAMETERS __constant FrameRecord* restrict frame SCENE_ARRAYS(SCENE_PARAMETER)
#define SCENE_FROM_PARAMETERS \
  { frame SCENE_ARRAYS(SCENE_VALUE) }
