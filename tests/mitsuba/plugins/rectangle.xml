<scene version="3.0.0">
  <include filename="parts/room.xml"/>
  <shape type="rectangle">
    <transform name="to_world"><scale value="0.8"/><translate value="-0.95, 0.95, 0"/></transform>
    <ref id="subject"/>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="-0.8, 0.6, 1"/>
      <rotate z="1" angle="20"/>
      <translate value="0.95, 0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="rectangle">
    <boolean name="flip_normals" value="true"/>
    <transform name="to_world">
      <scale value="0.8"/>
      <rotate y="1" angle="160"/>
      <translate value="-0.95, -0.95, 0"/>
    </transform>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <matrix value="0.6 0.3 0 0  0 0.8 0 0  0 0 1 0  0 0 0 1"/>
      <translate value="0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
</scene>
