<!-- The classic Cornell box: diffuse walls and two blocks, under a lamp just below the ceiling. -->
<scene version="3.0.0">
  <integrator type="path"><integer name="max_depth" value="32"/></integrator>
  <sensor type="perspective">
    <float name="fov" value="39"/>
    <string name="fov_axis" value="y"/>
    <transform name="to_world"><lookat origin="0, 1, 3.9" target="0, 1, 0" up="0, 1, 0"/></transform>
    <sampler type="multijitter"/>
    <film type="hdrfilm">
      <integer name="width" value="64"/>
      <integer name="height" value="48"/>
      <rfilter type="box"/>
    </film>
  </sensor>
  <bsdf type="diffuse" id="white"><rgb name="reflectance" value="0.73, 0.71, 0.68"/></bsdf>
  <bsdf type="diffuse" id="red"><rgb name="reflectance" value="0.63, 0.07, 0.05"/></bsdf>
  <bsdf type="diffuse" id="green"><rgb name="reflectance" value="0.14, 0.45, 0.09"/></bsdf>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="0 1 0 0  0 0 1 0  1 0 0 0  0 0 0 1"/></transform>
    <ref id="white"/>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="1 0 0 0  0 0 -1 2  0 1 0 0  0 0 0 1"/></transform>
    <ref id="white"/>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="1 0 0 0  0 1 0 1  0 0 1 -1  0 0 0 1"/></transform>
    <ref id="white"/>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="0 0 1 -1  1 0 0 1  0 1 0 0  0 0 0 1"/></transform>
    <ref id="red"/>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="0 0 -1 1  0 1 0 1  1 0 0 0  0 0 0 1"/></transform>
    <ref id="green"/>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><matrix value="0.25 0 0 0  0 0 -1 1.99  0 0.2 0 0  0 0 0 1"/></transform>
    <bsdf type="diffuse"><rgb name="reflectance" value="0.5"/></bsdf>
    <emitter type="area"><rgb name="radiance" value="12, 9, 5"/></emitter>
  </shape>
  <shape type="cube">
    <transform name="to_world">
      <scale x="0.3" y="0.3" z="0.3"/>
      <rotate y="1" angle="-17"/>
      <translate x="0.33" y="0.3" z="0.37"/>
    </transform>
    <ref id="white"/>
  </shape>
  <shape type="cube">
    <transform name="to_world">
      <scale x="0.3" y="0.6" z="0.3"/>
      <rotate y="1" angle="17"/>
      <translate x="-0.33" y="0.6" z="-0.29"/>
    </transform>
    <ref id="white"/>
  </shape>
</scene>
