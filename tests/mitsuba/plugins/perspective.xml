<scene version="3.0.0">
  <include filename="parts/unseen.xml"/>
  <sensor type="perspective">
    <float name="fov" value="50"/>
    <string name="fov_axis" value="diagonal"/>
    <float name="principal_point_offset_x" value="0.08"/>
    <float name="principal_point_offset_y" value="-0.05"/>
    <float name="near_clip" value="5.4"/>
    <transform name="to_world">
      <scale value="-1, 1, 1"/>
      <lookat origin="0, 0.5, 6" target="0, 0, 0" up="0, 1, 0"/>
    </transform>
    <film type="hdrfilm">
      <integer name="width" value="36"/>
      <integer name="height" value="24"/>
      <rfilter type="tent"/>
    </film>
  </sensor>
</scene>
