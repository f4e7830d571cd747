<!-- A light that walks. Keep the bookcases between the hero and the lantern. -->
<scene gridsize="8" levelsize="8" projection="pixel" title="The Library" music="prowl">
  <on event="enter" node="DouseTorch"/>
  <on verb="Hint" node="LibraryHints"/>
  <head>
    <definitions src="../kit.xml"/>
    <light intensity="48" color="#8c94f8" horizontal="92" vertical="72"/>
  </head>
  <body>
    <camera x="72" y="80" z="30"/>
    <wall src="Wall" y="8" z="16" size="144" height="48" castShadows="false">
      <hole src="Shelves" u="24" v="0" width="32" height="40"/>
      <hole src="Window" u="64" v="14" width="16" height="28"/>
      <hole src="Portal" u="96" v="0" width="40" height="48"/>
      <hole id="gate" src="Grate" u="104" v="0" width="24" height="32"/>
    </wall>
    <wall src="Wall" x="144" y="8" z="16" size="144" height="48" direction="vertical" castShadows="false">
      <hole src="Window" u="32" v="14" width="16" height="28"/>
      <hole src="Shelves" u="56" v="0" width="64" height="40"/>
    </wall>
    <floor src="Coping" z="64" width="152" height="8" receiveLights="false" castShadows="false"/>
    <floor src="Coping" x="144" y="8" z="64" width="8" height="144" receiveLights="false" castShadows="false"/>
    <wall src="Rock" size="152" height="16" direction="vertical" receiveLights="false" castShadows="false"/>
    <wall src="Rock" y="152" size="152" height="16" receiveLights="false" castShadows="false"/>
    <floor src="Tiles" z="16" width="152" height="152" castShadows="false"/>
    <box x="16" y="56" z="16" sizex="8" sizey="48" sizez="24" src="Shelves" src5="Boards"/>
    <box x="56" y="48" z="16" sizex="40" sizey="8" sizez="24" src="Shelves" src5="Boards"/>
    <box x="56" y="104" z="16" sizex="40" sizey="8" sizez="24" src="Shelves" src5="Boards"/>
    <object definition="Barrel" x="12" y="20" z="16"/>
    <object definition="Statue" x="134" y="142" z="16" castShadows="false"/>
    <object id="northLever" definition="Lever" x="72" y="18" z="16">
      <on verb="Use" node="NorthLever"/>
    </object>
    <object id="southLever" definition="Lever" x="84" y="142" z="16">
      <on verb="Use" node="SouthLever"/>
    </object>
    <object definition="Coin" x="76" y="80" z="16"/>
    <object definition="Coin" x="136" y="80" z="16"/>
    <object definition="Heart" x="12" y="140" z="16"/>
    <exit points="104,0 128,0 128,11 104,11" to="seawall" at="304,396,16"/>
    <light id="lantern" x="0" y="0" z="0" size="88" decay="45" intensity="88" color="#ffa840"/>
    <character id="watchman" definition="Watchman" x="116" y="124" z="16" orientation="270">
      <entity wits="16" pause="50" max_speed="30">
        <child light="lantern" x="2" z="18"/>
        <patrol x="116" y="34" z="16"/>
        <patrol x="38" y="34" z="16"/>
        <patrol x="38" y="126" z="16"/>
        <patrol x="116" y="126" z="16"/>
      </entity>
    </character>

    <!-- These two corners are off the screen. -->
    <box src="invisible" x="0" y="8" z="16" sizex="16" sizey="16" sizez="96"/>
    <box src="invisible" x="128" y="136" z="16" sizex="16" sizey="16" sizez="96"/>
  </body>
</scene>
