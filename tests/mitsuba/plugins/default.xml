<scene version="3.0.0">
  <default name="red" value="0.2"/>
  <default name="kind" value="diffuse"/>
  <default name="image" value="colors"/>
  <path value="parts"/>
  <bsdf type="blendbsdf" id="paint">
    <float name="weight" value="0.5"/>
    <bsdf type="$kind">
      <rgb name="reflectance" value="$red, 0.6, $red"/>
    </bsdf>
    <bsdf type="diffuse">
      <texture name="reflectance" type="bitmap">
        <string name="filename" value="$image.png"/>
      </texture>
    </bsdf>
  </bsdf>
  <alias id="paint" as="subject"/>
  <include filename="studio.xml"/>
</scene>
