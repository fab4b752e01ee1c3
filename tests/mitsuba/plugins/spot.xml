<scene version="3.0.0">
  <include filename="parts/unlit.xml"/>
  <emitter type="constant">
    <float name="radiance" value="0.1"/>
  </emitter>
  <emitter type="spot">
    <rgb name="intensity" value="60, 50, 40"/>
    <float name="cutoff_angle" value="25"/>
    <float name="beam_width" value="10"/>
    <transform name="to_world"><lookat origin="1, 1, 5" target="0, 0, 0" up="0, 1, 0"/></transform>
  </emitter>
</scene>
