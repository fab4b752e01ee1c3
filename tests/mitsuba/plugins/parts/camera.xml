<scene version="3.0.0">
  <sensor type="perspective">
    <float name="fov" value="36"/>
    <transform name="to_world"><lookat origin="0, 0.5, 6" target="0, 0, 0" up="0, 1, 0"/></transform>
    <film type="hdrfilm">
      <integer name="width" value="24"/>
      <integer name="height" value="24"/>
      <rfilter type="box"/>
    </film>
  </sensor>
</scene>
