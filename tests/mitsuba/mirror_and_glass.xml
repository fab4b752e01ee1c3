<!-- Smooth glass, a mirror and a bubble, through a lens. -->
<scene version="3.0.0">
  <integrator type="path"><integer name="max_depth" value="32"/></integrator>
  <sensor type="thinlens">
    <float name="fov" value="34"/>
    <string name="fov_axis" value="y"/>
    <float name="aperture_radius" value="0.2"/>
    <float name="focus_distance" value="5"/>
    <transform name="to_world"><lookat origin="0, 2, 6" target="0, 0.5, 0" up="0, 1, 0"/></transform>
    <sampler type="multijitter"/>
    <film type="hdrfilm">
      <integer name="width" value="64"/>
      <integer name="height" value="48"/>
      <rfilter type="box"/>
    </film>
  </sensor>
  <emitter type="constant"><rgb name="radiance" value="0.1, 0.12, 0.16"/></emitter>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="0 5 0 0  0 0 1 0  4 0 0 1  0 0 0 1"/></transform>
    <bsdf type="diffuse"><rgb name="reflectance" value="0.5"/></bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="1.5 0 0 0  0 0 -1 3.5  0 1 0 -1  0 0 0 1"/></transform>
    <bsdf type="diffuse"><rgb name="reflectance" value="0"/></bsdf>
    <emitter type="area"><rgb name="radiance" value="6, 5.5, 5"/></emitter>
  </shape>
  <shape type="sphere">
    <point name="center" value="-1.4, 0.6, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="dielectric">
      <float name="int_ior" value="1.5"/>
      <float name="ext_ior" value="1"/>
      <rgb name="specular_transmittance" value="0.7, 0.9, 0.8"/>
    </bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" value="0, 0.6, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="conductor"><rgb name="specular_reflectance" value="0.9, 0.6, 0.5"/></bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" value="1.4, 0.6, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="dielectric">
      <float name="int_ior" value="0.75"/>
      <float name="ext_ior" value="1"/>
    </bsdf>
  </shape>
</scene>
