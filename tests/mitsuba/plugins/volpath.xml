<!-- The camera and a lamp stand in a ball of fog that has a hollow. -->
<scene version="3.0.0">
  <integrator type="volpath"><integer name="max_depth" value="3"/></integrator>
  <medium type="homogeneous" id="fog">
    <rgb name="sigma_t" value="1"/>
    <rgb name="albedo" value="0.9"/>
    <float name="scale" value="0.25"/>
    <phase type="hg"><float name="g" value="0.3"/></phase>
  </medium>
  <shape type="sphere">
    <point name="center" value="0, 0, 3"/>
    <float name="radius" value="3.5"/>
    <bsdf type="null"/>
    <ref name="interior" id="fog"/>
  </shape>
  <shape type="sphere">
    <point name="center" value="0, 0, 1"/>
    <float name="radius" value="1"/>
    <bsdf type="null"/>
    <ref name="exterior" id="fog"/>
  </shape>
  <emitter type="point">
    <point name="position" value="-2, 1.5, 3"/>
    <rgb name="intensity" value="8, 4, 2"/>
  </emitter>
  <sensor type="perspective">
    <float name="fov" value="36"/>
    <transform name="to_world"><lookat origin="0, 0.5, 6" target="0, 0, 0" up="0, 1, 0"/></transform>
    <ref id="fog"/>
    <film type="hdrfilm">
      <integer name="width" value="24"/>
      <integer name="height" value="24"/>
      <rfilter type="box"/>
    </film>
  </sensor>
  <include filename="parts/murk.xml"/>
</scene>
