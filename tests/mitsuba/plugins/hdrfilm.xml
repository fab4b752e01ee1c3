<scene version="3.0.0">
  <include filename="parts/unseen.xml"/>
  <sensor type="perspective">
    <string name="focal_length" value="35mm"/>
    <transform name="to_world"><lookat origin="0, 0.5, 6" target="0, 0, 0" up="0, 1, 0"/></transform>
    <film type="hdrfilm">
      <integer name="width" value="48"/>
      <integer name="height" value="36"/>
      <boolean name="sample_border" value="true"/>
      <integer name="crop_offset_x" value="16"/>
      <integer name="crop_offset_y" value="4"/>
      <integer name="crop_width" value="24"/>
      <integer name="crop_height" value="24"/>
      <rfilter type="gaussian"/>
    </film>
  </sensor>
</scene>
