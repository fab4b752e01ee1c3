<scene version="3.0.0">
  <bsdf type="plastic" id="subject">
    <spectrum name="diffuse_reflectance" value="400:0.1, 500:0.2, 600:0.6, 700:0.7"/>
    <spectrum name="specular_reflectance" value="0.8"/>
  </bsdf>
  <include filename="parts/integrator.xml"/>
  <include filename="parts/specks.xml"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/wall.xml"/>
  <include filename="parts/subjects.xml"/>
  <emitter type="constant">
    <spectrum name="radiance" value="0.5"/>
  </emitter>
  <emitter type="directional">
    <vector name="direction" value="-1, -1, -2"/>
    <spectrum name="irradiance" value="400:3, 550:2, 700:1"/>
  </emitter>
</scene>
