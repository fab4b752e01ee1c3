<scene version="3.0.0">
  <include filename="parts/room.xml"/>
  <shape type="cube">
    <transform name="to_world">
      <scale value="0.55"/>
      <rotate y="1" angle="-30"/>
      <rotate x="1" angle="35"/>
      <translate value="-0.95, 0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="cube">
    <transform name="to_world">
      <scale value="0.55"/>
      <rotate y="1" angle="140"/>
      <rotate x="1" angle="-35"/>
      <translate value="0.95, 0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="cube">
    <transform name="to_world">
      <scale value="-0.6, 0.4, 0.6"/>
      <rotate y="1" angle="50"/>
      <rotate x="1" angle="30"/>
      <translate value="-0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="cube">
    <transform name="to_world">
      <scale value="0.6"/>
      <rotate y="1" angle="30"/>
      <translate value="0.95, -0.95, 0"/>
    </transform>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
  </shape>
</scene>
