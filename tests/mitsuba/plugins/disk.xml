<scene version="3.0.0">
  <include filename="parts/room.xml"/>
  <shape type="disk">
    <transform name="to_world"><scale value="0.9"/><translate value="-0.95, 0.95, 0"/></transform>
    <ref id="subject"/>
  </shape>
  <shape type="disk">
    <transform name="to_world">
      <scale value="-0.9, 0.6, 1"/>
      <rotate z="1" angle="20"/>
      <translate value="0.95, 0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="disk">
    <boolean name="flip_normals" value="true"/>
    <transform name="to_world">
      <scale value="0.9"/>
      <rotate y="1" angle="160"/>
      <translate value="-0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="disk">
    <transform name="to_world">
      <scale value="0.9"/>
      <rotate x="1" angle="-30"/>
      <translate value="0.95, -0.95, 0"/>
    </transform>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
  </shape>
</scene>
