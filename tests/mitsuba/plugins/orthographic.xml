<scene version="3.0.0">
  <include filename="parts/unseen.xml"/>
  <sensor type="orthographic">
    <transform name="to_world">
      <scale value="2.7, 2.7, 1"/>
      <lookat origin="1, 1, 6" target="0, 0, 0" up="0, 1, 0"/>
    </transform>
    <film type="hdrfilm">
      <integer name="width" value="36"/>
      <integer name="height" value="24"/>
      <rfilter type="box"/>
    </film>
  </sensor>
</scene>
