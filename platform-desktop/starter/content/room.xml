<!-- +x runs up and right, +y down and right, and +z straight up. -->
<scene gridsize="8" levelsize="8" projection="pixel" music="stroll">
  <head>
    <definitions src="kit.xml"/>
    <light intensity="30" color="#7080ff" horizontal="90" vertical="70"/>
    <!-- The torch goes everywhere, so the palette must allow for it everywhere. -->
    <light runtime="true" intensity="90" color="#ffa030"/>
  </head>
  <body>
    <floor src="Flags" y="8" width="112" height="112"/>
    <box src="Wall" src5="Coping" sizex="120" sizey="8" sizez="56"/>
    <box src="Wall" src5="Coping" x="112" y="8" sizex="8" sizey="112" sizez="56"/>
    <box src="Wall" src5="Coping" x="64" y="56" sizex="8" sizey="8" sizez="40"/>

    <object definition="Banner" x="56" y="9" z="16"/>
    <object definition="Barrel" x="88" y="17"/>
    <object definition="Barrel" x="102" y="18"/>
    <character definition="Crate" x="44" y="104"/>

    <object definition="Brazier" x="20" y="24"/>
    <light x="20" y="24" z="25" size="84" decay="25" intensity="85" color="#ff6828" flicker="20"/>

    <character id="hero" definition="Hero" x="40" y="68" orientation="135"/>
    <light id="torch" x="40" y="68" z="27" size="84" decay="28" intensity="90" color="#ffa030" flicker="12"/>

    <camera x="60" y="60" z="24"/>
  </body>
</scene>
