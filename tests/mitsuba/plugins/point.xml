<scene version="3.0.0">
  <include filename="parts/unlit.xml"/>
  <emitter type="constant">
    <float name="radiance" value="0.1"/>
  </emitter>
  <emitter type="point">
    <point name="position" value="1, 2, 3"/>
    <rgb name="intensity" value="20, 15, 10"/>
  </emitter>
  <emitter type="point">
    <rgb name="intensity" value="2, 4, 8"/>
    <transform name="to_world"><translate value="-2, 0, 2"/></transform>
  </emitter>
</scene>
