<scene version="3.0.0">
  <include filename="parts/integrator.xml"/>
  <include filename="parts/specks.xml"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/lights.xml"/>
  <include filename="parts/wall.xml"/>
  <shape type="ply">
    <string name="filename" value="parts/cushion.ply"/>
    <transform name="to_world"><scale value="1.7"/></transform>
    <bsdf type="blendbsdf">
      <float name="weight" value="0.3"/>
      <bsdf type="diffuse">
        <texture name="reflectance" type="mesh_attribute">
          <string name="name" value="vertex_color"/>
          <float name="scale" value="0.9"/>
        </texture>
      </bsdf>
      <bsdf type="diffuse">
        <float name="reflectance" value="0.6"/>
      </bsdf>
    </bsdf>
  </shape>
</scene>
