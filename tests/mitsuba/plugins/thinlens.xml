<scene version="3.0.0">
  <include filename="parts/unseen.xml"/>
  <sensor type="thinlens">
    <float name="fov" value="36"/>
    <string name="fov_axis" value="y"/>
    <float name="aperture_radius" value="0.8"/>
    <float name="focus_distance" value="4"/>
    <transform name="to_world"><lookat origin="0, 0.5, 6" target="0, 0, 0" up="0, 1, 0"/></transform>
    <film type="hdrfilm">
      <integer name="width" value="24"/>
      <integer name="height" value="24"/>
      <rfilter type="box"/>
    </film>
  </sensor>
</scene>
