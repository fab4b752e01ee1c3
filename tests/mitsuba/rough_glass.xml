<!-- Glass from nearly clear to frosted, one ball tinted and one denser. -->
<scene version="3.0.0">
  <integrator type="path"><integer name="max_depth" value="32"/></integrator>
  <sensor type="perspective">
    <float name="fov" value="34"/>
    <string name="fov_axis" value="y"/>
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
    <bsdf type="roughdielectric">
      <string name="distribution" value="ggx"/>
      <float name="alpha" value="0.0225"/>
      <float name="int_ior" value="1.5"/>
      <float name="ext_ior" value="1"/>
    </bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" value="0, 0.6, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="roughdielectric">
      <string name="distribution" value="ggx"/>
      <float name="alpha" value="0.1225"/>
      <float name="int_ior" value="1.5"/>
      <float name="ext_ior" value="1"/>
      <rgb name="specular_transmittance" value="0.95, 0.75, 0.5"/>
    </bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" value="1.4, 0.6, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="roughdielectric">
      <string name="distribution" value="ggx"/>
      <float name="alpha" value="0.36"/>
      <float name="int_ior" value="1.8"/>
      <float name="ext_ior" value="1"/>
    </bsdf>
  </shape>
</scene>
