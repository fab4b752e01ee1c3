<scene version="3.0.0">
  <include filename="parts/room.xml"/>
  <shape type="shapegroup" id="pair">
    <shape type="obj">
      <string name="filename" value="parts/cushion.obj"/>
      <transform name="to_world"><scale value="0.6"/><translate value="-0.2, -0.2, 0"/></transform>
      <ref id="subject"/>
    </shape>
    <shape type="sphere">
      <point name="center" value="0.5, 0.5, 0.3"/>
      <float name="radius" value="0.4"/>
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
      </bsdf>
    </shape>
  </shape>
  <shape type="instance">
    <transform name="to_world"><translate value="-0.95, 0.95, 0"/></transform>
    <ref id="pair"/>
  </shape>
  <shape type="instance">
    <transform name="to_world"><scale value="-1, 1, 1"/><translate value="0.95, 0.95, 0"/></transform>
    <ref id="pair"/>
  </shape>
  <shape type="instance">
    <transform name="to_world"><scale value="1.1, 0.7, 1"/><translate value="-0.95, -0.95, 0"/></transform>
    <ref id="pair"/>
  </shape>
  <shape type="instance">
    <transform name="to_world"><rotate z="1" angle="90"/><translate value="0.95, -0.95, 0"/></transform>
    <ref id="pair"/>
  </shape>
</scene>
