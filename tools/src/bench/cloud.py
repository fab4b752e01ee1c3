"""Disney's cloud as a Mitsuba scene, with the view, the light and the medium that its authors give."""

from pathlib import Path

import numpy as np

# Mitsuba's roulette ends a twentieth of the paths at each step, and would lose the light that takes hundreds.
DEPTH = 1000


def write_cloud_scene(grid: Path) -> Path:
    lower, upper = np.fromfile(grid, "<f4", count=6, offset=24).reshape(2, 3)
    half_size, center = (", ".join(map(str, vector)) for vector in ((upper - lower) / 2, (upper + lower) / 2))
    path = grid.with_name("scene.xml")
    path.write_text(f"""<scene version="3.0.0">
  <integrator type="volpath">
    <integer name="max_depth" value="{DEPTH}"/><integer name="rr_depth" value="{DEPTH}"/>
  </integrator>
  <sensor type="perspective">
    <float name="fov" value="54.43"/>
    <transform name="to_world">
      <lookat origin="648.064, -82.473, -63.856" target="6.021, 100.043, -43.679" up="0.273, 0.962, -0.009"/>
    </transform>
    <sampler type="independent"/>
    <film type="hdrfilm">
      <integer name="width" value="$resx"/><integer name="height" value="$resy"/><rfilter type="box"/>
    </film>
  </sensor>
  <emitter type="constant"><rgb name="radiance" value="0.03, 0.07, 0.23"/></emitter>
  <emitter type="directional">
    <vector name="direction" value="-0.5826, -0.766, -0.2717"/><rgb name="irradiance" value="2.6, 2.5, 2.3"/>
  </emitter>
  <shape type="cube">
    <transform name="to_world"><scale value="{half_size}"/><translate value="{center}"/></transform>
    <bsdf type="null"/>
    <medium type="heterogeneous" name="interior">
      <volume type="gridvolume" name="sigma_t">
        <string name="filename" value="{grid.name}"/><boolean name="use_grid_bbox" value="true"/>
      </volume>
      <float name="scale" value="4"/><float name="albedo" value="1"/>
      <phase type="hg"><float name="g" value="0.877"/></phase>
    </medium>
  </shape>
</scene>
""")
    return path
