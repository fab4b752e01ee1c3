<scene version="3.0.0">
  <include filename="parts/room.xml"/>
  <shape type="obj">
    <string name="filename" value="parts/cushion.obj"/>
    <transform name="to_world"><scale value="0.85"/><translate value="-0.95, 0.95, 0"/></transform>
    <ref id="subject"/>
  </shape>
  <shape type="obj">
    <string name="filename" value="parts/cushion.obj"/>
    <boolean name="face_normals" value="true"/>
    <boolean name="flip_tex_coords" value="false"/>
    <transform name="to_world"><scale value="0.85"/><translate value="0.95, 0.95, 0"/></transform>
    <ref id="subject"/>
  </shape>
  <shape type="obj">
    <string name="filename" value="parts/cushion.obj"/>
    <transform name="to_world">
      <scale value="-0.85, 0.85, 0.85"/>
      <rotate y="1" angle="180"/>
      <translate value="-0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
  <shape type="obj">
    <string name="filename" value="parts/cushion.obj"/>
    <boolean name="flip_normals" value="true"/>
    <transform name="to_world">
      <scale value="0.85"/>
      <rotate y="1" angle="180"/>
      <translate value="0.95, -0.95, 0"/>
    </transform>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
  </shape>
</scene>
