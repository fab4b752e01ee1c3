<scene version="3.0.0">
  <integrator type="direct"/>
  <bsdf type="diffuse" id="subject">
    <rgb name="reflectance" value="0.9, 0.9, 0.9"/>
  </bsdf>
  <include filename="parts/specks.xml"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/lights.xml"/>
  <include filename="parts/wall.xml"/>
  <include filename="parts/subjects.xml"/>
</scene>
