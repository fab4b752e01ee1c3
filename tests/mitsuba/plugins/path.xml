<scene version="3.0.0">
  <integrator type="path">
    <integer name="max_depth" value="2"/>
    <boolean name="hide_emitters" value="true"/>
  </integrator>
  <include filename="parts/camera.xml"/>
  <include filename="parts/painted.xml"/>
  <include filename="parts/subjects.xml"/>
  <emitter type="constant">
    <float name="radiance" value="2"/>
  </emitter>
</scene>
