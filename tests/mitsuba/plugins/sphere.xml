<scene version="3.0.0">
  <include filename="parts/room.xml"/>
  <shape type="sphere">
    <point name="center" value="-0.95, 0.95, 0"/>
    <float name="radius" value="0.85"/>
    <ref id="subject"/>
  </shape>
  <shape type="sphere">
    <point name="center" value="0, 0.2, 0"/>
    <transform name="to_world">
      <scale value="0.8"/>
      <rotate x="1" angle="90"/>
      <translate value="0.95, 0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="sphere">
    <transform name="to_world">
      <scale value="0.85"/>
      <rotate y="1" angle="100"/>
      <translate value="-0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="sphere">
    <boolean name="flip_normals" value="true"/>
    <transform name="to_world"><scale value="0.5"/><translate value="0.95, -0.95, 0"/></transform>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
  </shape>
</scene>
