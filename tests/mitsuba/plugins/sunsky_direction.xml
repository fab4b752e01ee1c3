<scene version="3.0.0">
  <include filename="parts/integrator.xml"/>
  <include filename="parts/specks.xml"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/painted.xml"/>
  <include filename="parts/subjects.xml"/>
  <emitter type="sunsky">
    <vector name="sun_direction" value="0.4, 0.6, 0.7"/>
    <float name="sun_scale" value="0.3"/>
    <float name="sky_scale" value="2"/>
    <rgb name="albedo" value="0.1, 0.3, 0.5"/>
    <transform name="to_world"><rotate x="1" angle="-130"/></transform>
  </emitter>
</scene>
