<scene version="3.0.0">
<default name="n" value="8"/><path value="."/>
<integrator type="aov"><integrator type="path"><integer name="max_depth" value="$n"/></integrator></integrator>
<sensor type="thinlens"><float name="fov" value="40"/><float name="aperture_radius" value="0.1"/>
<transform name="to_world"><lookat origin="0, 1, 5" target="0, 0, 0" up="0, 1, 0"/></transform>
<film type="hdrfilm"><integer name="width" value="16"/><integer name="crop_width" value="$n"/><rfilter type="tent"/></film></sensor>
<bsdf type="blendbsdf" id="a"><texture name="weight" type="bitmap"><string name="filename" value="a.tga"/></texture>
<bsdf type="roughconductor"><spectrum name="eta" value="400:1, 700:2"/><float name="alpha" value="0.2"/></bsdf>
<bsdf type="mask"><bsdf type="principled"><float name="specular" value="0.6"/></bsdf></bsdf></bsdf>
<alias id="a" as="b"/>
<shape type="shapegroup" id="g"><shape type="cube"><ref id="b"/></shape><shape type="obj"><string name="filename" value="a.obj"/></shape></shape>
<shape type="instance"><ref id="g"/><transform name="to_world"><scale x="-1"/><rotate y="1" angle="30"/></transform></shape>
<shape type="sphere"><float name="radius" value="2"/><emitter type="area"><rgb name="radiance" value="1, 2, 3"/></emitter></shape>
<emitter type="spot"><float name="cutoff_angle" value="30"/></emitter>
<emitter type="envmap"><string name="filename" value="a.hdr"/></emitter>
</scene>
