<!-- After Veach: metal plates from sharp to blurred, under lamps of one power and four sizes. Neither light sampling nor
     material sampling can render all of it. The lamps are out of view, so that the mean is that of their reflections. -->
<scene version="3.0.0">
  <integrator type="path"><integer name="max_depth" value="32"/></integrator>
  <sensor type="perspective">
    <float name="fov" value="26"/>
    <string name="fov_axis" value="y"/>
    <transform name="to_world"><lookat origin="0, 2, 12" target="0, -0.1, 0" up="0, 1, 0"/></transform>
    <sampler type="multijitter"/>
    <film type="hdrfilm">
      <integer name="width" value="64"/>
      <integer name="height" value="48"/>
      <rfilter type="box"/>
    </film>
  </sensor>
  <shape type="rectangle">
    <transform name="to_world">
      <matrix value="3.5 0 0 0  0 0.35 0.8123 0.9  0 -0.4875 0.5832 -1.5975  0 0 0 1"/>
    </transform>
    <bsdf type="roughconductor">
      <string name="distribution" value="ggx"/>
      <float name="alpha" value="0.0064"/>
      <rgb name="specular_reflectance" value="0.9, 0.8, 0.6"/>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <matrix value="3.5 0 0 0  0 0.3005 0.8656 0.1505  0 -0.5195 0.5007 -0.4995  0 0 0 1"/>
    </transform>
    <bsdf type="roughconductor">
      <string name="distribution" value="ggx"/>
      <float name="alpha" value="0.0196"/>
      <rgb name="specular_reflectance" value="0.9, 0.8, 0.6"/>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <matrix value="3.5 0 0 0  0 0.2525 0.9072 -0.4475  0 -0.5445 0.4207 0.6955  0 0 0 1"/>
    </transform>
    <bsdf type="roughconductor">
      <string name="distribution" value="ggx"/>
      <float name="alpha" value="0.04"/>
      <rgb name="specular_reflectance" value="0.9, 0.8, 0.6"/>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <matrix value="3.5 0 0 0  0 0.204 0.9404 -0.896  0 -0.564 0.3401 1.996  0 0 0 1"/>
    </transform>
    <bsdf type="roughconductor">
      <string name="distribution" value="ggx"/>
      <float name="alpha" value="0.0625"/>
      <rgb name="specular_reflectance" value="0.9, 0.8, 0.6"/>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="0 10 0 0  0 0 1 -1.5  7 0 0 3  0 0 0 1"/></transform>
    <bsdf type="diffuse"><rgb name="reflectance" value="0.4"/></bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="10 0 0 0  0 2.5 0 1  0 0 1 -4  0 0 0 1"/></transform>
    <bsdf type="diffuse"><rgb name="reflectance" value="0.4"/></bsdf>
  </shape>
  <shape type="sphere">
    <point name="center" value="-3.3, 6.5, -3"/>
    <float name="radius" value="0.03"/>
    <bsdf type="diffuse"><rgb name="reflectance" value="0"/></bsdf>
    <emitter type="area"><rgb name="radiance" value="1800, 900, 900"/></emitter>
  </shape>
  <shape type="sphere">
    <point name="center" value="-1.2, 6.5, -3"/>
    <float name="radius" value="0.1"/>
    <bsdf type="diffuse"><rgb name="reflectance" value="0"/></bsdf>
    <emitter type="area"><rgb name="radiance" value="144, 144, 36"/></emitter>
  </shape>
  <shape type="sphere">
    <point name="center" value="0.9, 6.5, -3"/>
    <float name="radius" value="0.3"/>
    <bsdf type="diffuse"><rgb name="reflectance" value="0"/></bsdf>
    <emitter type="area"><rgb name="radiance" value="9, 18, 9"/></emitter>
  </shape>
  <shape type="sphere">
    <point name="center" value="3.2, 6.5, -3"/>
    <float name="radius" value="0.9"/>
    <bsdf type="diffuse"><rgb name="reflectance" value="0"/></bsdf>
    <emitter type="area"><rgb name="radiance" value="1, 1, 2"/></emitter>
  </shape>
</scene>
