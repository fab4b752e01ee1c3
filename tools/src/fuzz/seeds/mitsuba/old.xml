<?xml version="1.0"?>
<scene version="0.5.0">
<sensor type="orthographic"><transform name="toWorld"><matrix value="2 0 0 0 0 2 0 0 0 0 1 -5 0 0 0 1"/></transform>
<medium type="homogeneous" id="air"><spectrum name="sigmaS" value="0.1"/><float name="g" value="0.2"/></medium></sensor>
<shape type="sphere"><ref name="exterior" id="air"/><medium type="heterogeneous" name="interior">
<volume name="density" type="gridvolume"><string name="filename" value="a.vol"/><point name="min" x="-1"/><point name="max" value="1"/></volume>
<volume name="albedo" type="constvolume"><spectrum name="value" value="0.9"/></volume></medium></shape>
<shape type="cube"><subsurface type="dipole"><string name="material" value="marble"/></subsurface></shape>
<shape type="cylinder"><point name="p1" x="1" y="2" z="0"/>
<bsdf type="mixturebsdf"><string name="weights" value="0.3, 0.6"/>
<bsdf type="phong"><float name="exponent" value="20"/><srgb name="diffuseReflectance" value="#804020"/></bsdf>
<bsdf type="coating"><string name="intIOR" value="water"/><bsdf type="diffuse"/></bsdf></bsdf></shape>
<emitter type="point"><blackbody name="intensity" temperature="3000K" scale="0.01"/></emitter>
</scene>
