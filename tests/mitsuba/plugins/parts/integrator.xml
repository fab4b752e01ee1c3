<scene version="3.0.0">
  <integrator type="path">
    <integer name="max_depth" value="8"/>
  </integrator>
</scene>
