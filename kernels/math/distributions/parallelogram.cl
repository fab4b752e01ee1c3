// Directions from a point to a parallelogram, spread evenly over its area.
#include "math/distributions/target.cl"

typedef struct {
  Vec3 to_corner, edge_u, edge_v;
} Parallelogram;

// For a target that lies on it.
INLINE Float parallelogram_pdf(Parallelogram shape, Target target) {
  const Float projected_area = absolute(dot3(cross3(shape.edge_u, shape.edge_v), target.direction));
  return projected_area > 0.0f ? divide(square(target.distance), projected_area) : (Float)0.0f;
}

INLINE Target sample_parallelogram(Parallelogram shape, Vec2 u) {
  Target target = target_at(add_scaled(add_scaled(shape.to_corner, shape.edge_u, u.x), shape.edge_v, u.y));
  target.pdf = parallelogram_pdf(shape, target);
  return target;
}
