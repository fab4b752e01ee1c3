<!-- A point, a spot and a directional light, each mostly in a channel of its own so that each mean judges one. -->
<scene version="3.0.0">
  <integrator type="path"><integer name="max_depth" value="32"/></integrator>
  <sensor type="perspective">
    <float name="fov" value="34"/>
    <string name="fov_axis" value="y"/>
    <float name="principal_point_offset_x" value="0.0375"/>
    <float name="principal_point_offset_y" value="0.1"/>
    <transform name="to_world"><lookat origin="0, 2, 6" target="0, 0.5, 0" up="0, 1, 0"/></transform>
    <sampler type="multijitter"/>
    <film type="hdrfilm">
      <integer name="width" value="64"/>
      <integer name="height" value="48"/>
      <rfilter type="box"/>
    </film>
  </sensor>
  <emitter type="point">
    <point name="position" value="-2, 2, 1.5"/>
    <rgb name="intensity" value="12, 0.5, 0.5"/>
  </emitter>
  <emitter type="spot">
    <transform name="to_world"><lookat origin="1.5, 4, 2" target="1.2, 3, 1.6" up="1, 0, 0"/></transform>
    <rgb name="intensity" value="2, 70, 2"/>
    <float name="beam_width" value="12"/>
    <float name="cutoff_angle" value="30"/>
  </emitter>
  <emitter type="directional">
    <vector name="direction" value="-1, -1, -0.5"/>
    <rgb name="irradiance" value="0.05, 0.05, 2"/>
  </emitter>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="0 5 0 0  0 0 1 0  4 0 0 1  0 0 0 1"/></transform>
    <bsdf type="diffuse"><rgb name="reflectance" value="0.5"/></bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" value="-1.4, 0.6, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="diffuse"><rgb name="reflectance" value="0.8"/></bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" value="0, 0.6, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="diffuse"><rgb name="reflectance" value="0.527"/></bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" value="1.4, 0.6, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="diffuse"><rgb name="reflectance" value="0.3"/></bsdf>
  </shape>
</scene>
