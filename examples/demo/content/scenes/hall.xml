<!-- Light spills in from the kitchen. Shut its door to reach the key, and block its hatch to reach the lock. -->
<scene gridsize="8" levelsize="8" projection="pixel" title="The Supper Hall" music="prowl">
  <on verb="Hint" node="HallHints"/>
  <head>
    <definitions src="../kit.xml"/>
    <light intensity="46" color="#9088f8" horizontal="88" vertical="72"/>
  </head>
  <body>
    <camera x="72" y="80" z="30"/>
    <wall src="Wall" y="8" z="16" size="144" height="48">
      <hole src="Portal" u="32" v="0" width="40" height="48"/>
      <hole id="kitchen" open="true" src="Door" u="40" v="0" width="24" height="32"/>
      <hole open="true" src="Door" u="96" v="0" width="16" height="16"/>
    </wall>
    <wall src="Wall" x="144" y="8" z="16" size="144" height="48" direction="vertical" castShadows="false">
      <hole src="Portal" u="80" v="0" width="40" height="48"/>
      <hole id="door" src="Door" u="88" v="0" width="24" height="32"/>
    </wall>
    <floor src="Coping" z="64" width="152" height="8" receiveLights="false" castShadows="false"/>
    <floor src="Coping" x="144" y="8" z="64" width="8" height="144" receiveLights="false" castShadows="false"/>
    <wall src="Rock" size="152" height="16" direction="vertical" receiveLights="false" castShadows="false"/>
    <wall src="Rock" y="152" size="152" height="16" receiveLights="false" castShadows="false"/>
    <wall src="Glow" z="16" size="144" height="32" receiveLights="false" castShadows="false"/>
    <floor src="Boards" z="16" width="152" height="152" castShadows="false"/>
    <light x="60" y="-130" z="29" size="440" decay="55" intensity="92" color="#ffb848"/>
    <object definition="Glint" x="44" y="10" z="16" reach="26">
      <on verb="Use" node="KitchenDoor"/>
    </object>
    <wall src="invisible" x="40" y="8" z="16" size="24" height="32"/>
    <character definition="LooseCrate" x="82" y="17" z="16" id="crate"/>
    <object definition="Barrel" x="118" y="15" z="16"/>
    <object definition="Sacks" x="12" y="20" z="16"/>
    <object definition="Barrel" x="136" y="144" z="16"/>
    <object definition="Table" x="92" y="100" z="16"/>
    <object definition="Table" x="92" y="132" z="16"/>
    <object definition="Banner" x="84" y="9" z="30"/>
    <object definition="Banner" x="128" y="9" z="26"/>
    <object definition="Key" x="42" y="124" z="16"/>
    <object definition="Coin" x="92" y="132" z="34"/>
    <object definition="Coin" x="120" y="70" z="16"/>
    <object id="lock" definition="Glint" x="142" y="108" z="16">
      <on verb="Use" node="LockedDoor"/>
    </object>
    <exit points="141,96 152,96 152,120 141,120" to="gallery" at="8,104,16"/>
    <character definition="Guard" x="134" y="40" z="16" orientation="135">
      <entity wits="12" post="135"/>
    </character>
    <character id="guard" definition="Guard" x="60" y="60" z="16" orientation="0">
      <entity wits="12"><patrol x="110" y="60" z="16"/><patrol x="24" y="60" z="16"/></entity>
    </character>

    <!-- These two corners are off the screen. -->
    <box src="invisible" x="0" y="8" z="16" sizex="16" sizey="16" sizez="96"/>
    <box src="invisible" x="128" y="136" z="16" sizex="16" sizey="16" sizez="96"/>
  </body>
</scene>
