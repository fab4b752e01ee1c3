<!-- Four shapes of the BSDF "subject". The last shows its back. -->
<scene version="3.0.0">
  <shape type="sphere">
    <transform name="to_world">
      <scale value="0.85"/>
      <rotate x="1" angle="-70"/>
      <translate value="-0.95, 0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="obj">
    <string name="filename" value="parts/cushion.obj"/>
    <transform name="to_world">
      <scale value="0.85"/>
      <rotate y="1" angle="15"/>
      <translate value="0.95, 0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="0.85"/>
      <rotate x="1" angle="-25"/>
      <rotate y="1" angle="10"/>
      <translate value="-0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="0.85"/>
      <rotate y="1" angle="200"/>
      <translate value="0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
</scene>
