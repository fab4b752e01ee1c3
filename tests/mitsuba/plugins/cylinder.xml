<scene version="3.0.0">
  <include filename="parts/room.xml"/>
  <shape type="cylinder">
    <point name="p0" value="-1, 0.2, 0"/>
    <point name="p1" value="-0.8, 1.7, -0.2"/>
    <float name="radius" value="0.7"/>
    <ref id="subject"/>
  </shape>
  <shape type="cylinder">
    <transform name="to_world">
      <translate value="0, 0, -0.5"/>
      <scale value="0.7, 0.7, 1.6"/>
      <rotate y="1" angle="80"/>
      <translate value="0.95, 0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="cylinder">
    <boolean name="flip_normals" value="true"/>
    <transform name="to_world">
      <translate value="0, 0, -0.5"/>
      <scale value="0.7"/>
      <rotate y="1" angle="50"/>
      <translate value="-0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="cylinder">
    <point name="p0" value="0.3, -1.2, 0"/>
    <point name="p1" value="1.7, -0.7, 0"/>
    <float name="radius" value="0.6"/>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
  </shape>
</scene>
