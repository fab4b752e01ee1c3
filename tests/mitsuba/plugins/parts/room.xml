<scene version="3.0.0">
  <include filename="parts/integrator.xml"/>
  <include filename="parts/specks.xml"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/lights.xml"/>
  <include filename="parts/wall.xml"/>
  <include filename="parts/painted.xml"/>
</scene>
