<scene version="3.0.0">
<integrator type="volpath"><integer name="max_depth" value="8"/></integrator>
<medium type="heterogeneous" id="m"><float name="scale" value="4"/>
<volume name="sigma_t" type="gridvolume"><string name="filename" value="a.vol"/><boolean name="use_grid_bbox" value="true"/>
<transform name="to_world"><scale value="0.5"/></transform></volume>
<volume name="albedo" type="gridvolume"><string name="filename" value="a.vol"/><string name="filter_type" value="nearest"/></volume>
<phase type="blendphase"><float name="weight" value="0.3"/><phase type="hg"><float name="g" value="0.5"/></phase>
<phase type="tabphase"><string name="values" value="1, 2, 4"/></phase></phase></medium>
<shape type="shapegroup" id="g"><shape type="cube"><bsdf type="null"/></shape></shape>
<shape type="instance"><ref id="g"/><ref name="interior" id="m"/><transform name="to_world"><scale value="2"/></transform></shape>
</scene>
