<scene version="3.0.0">
  <include filename="parts/integrator.xml"/>
  <include filename="parts/specks.xml"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/painted.xml"/>
  <include filename="parts/subjects.xml"/>
  <emitter type="envmap">
    <string name="filename" value="parts/map.exr"/>
    <float name="scale" value="0.7"/>
    <transform name="to_world"><rotate y="1" angle="25"/><rotate x="1" angle="15"/></transform>
  </emitter>
</scene>
