<scene version="3.0.0">
  <include filename="parts/unlit.xml"/>
  <emitter type="constant">
    <rgb name="radiance" value="0.6, 0.8, 1"/>
  </emitter>
</scene>
