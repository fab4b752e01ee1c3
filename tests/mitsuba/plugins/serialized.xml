<scene version="3.0.0">
  <include filename="parts/room.xml"/>
  <shape type="serialized">
    <string name="filename" value="parts/two.serialized"/>
    <transform name="to_world"><scale value="0.9"/><translate value="-0.95, 0.95, 0"/></transform>
    <ref id="subject"/>
  </shape>
  <shape type="serialized">
    <string name="filename" value="parts/two.serialized"/>
    <integer name="shape_index" value="1"/>
    <transform name="to_world"><scale value="0.85"/><translate value="0.95, 0.95, 0"/></transform>
    <ref id="subject"/>
  </shape>
  <shape type="serialized">
    <string name="filename" value="parts/two.serialized"/>
    <integer name="shape_index" value="1"/>
    <boolean name="face_normals" value="true"/>
    <transform name="to_world">
      <scale value="0.85"/>
      <rotate x="1" angle="-20"/>
      <translate value="-0.95, -0.95, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
</scene>
