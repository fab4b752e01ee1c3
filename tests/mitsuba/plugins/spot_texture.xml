<scene version="3.0.0">
  <include filename="parts/unlit.xml"/>
  <emitter type="constant">
    <float name="radiance" value="0.1"/>
  </emitter>
  <emitter type="spot">
    <float name="intensity" value="80"/>
    <float name="cutoff_angle" value="25"/>
    <texture name="texture" type="bitmap">
      <string name="filename" value="parts/colors.png"/>
    </texture>
    <transform name="to_world"><lookat origin="1, 1, 5" target="0, 0, 0" up="0, 1, 0"/></transform>
  </emitter>
</scene>
