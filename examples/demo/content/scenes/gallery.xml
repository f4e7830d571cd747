<!-- Things that shoot. The crate must go past all three gargoyles to make a step. -->
<scene gridsize="8" levelsize="8" projection="pixel" title="The Gargoyle Gallery" music="deep">
  <on verb="Hint" node="GalleryHints"/>
  <head>
    <definitions src="../kit.xml"/>
    <light intensity="54" color="#a898e8" horizontal="90" vertical="74"/>
  </head>
  <body>
    <camera x="72" y="80" z="40"/>
    <wall src="Wall" y="8" z="16" size="144" height="80" castShadows="false">
      <hole src="Window" u="32" v="40" width="16" height="28"/>
      <hole src="Window" u="64" v="40" width="16" height="28"/>
      <hole src="Window" u="96" v="40" width="16" height="28"/>
    </wall>
    <wall src="Wall" x="144" y="8" z="16" size="144" height="80" direction="vertical" castShadows="false">
      <hole src="Portal" u="64" v="32" width="40" height="48"/>
      <hole id="door" open="true" src="Door" u="72" v="32" width="24" height="32"/>
    </wall>
    <floor src="Coping" z="96" width="152" height="8" receiveLights="false" castShadows="false"/>
    <floor src="Coping" x="144" y="8" z="96" width="8" height="144" receiveLights="false" castShadows="false"/>
    <wall src="Rock" size="152" height="16" direction="vertical" receiveLights="false" castShadows="false"/>
    <wall src="Rock" y="152" size="152" height="16" receiveLights="false" castShadows="false"/>
    <floor src="Tiles" z="16" width="152" height="96" castShadows="false"/>
    <floor src="Carpet" x="0" y="96" z="16" width="120" height="32" castShadows="false"/>
    <floor src="Tiles" x="0" y="128" z="16" width="152" height="24" castShadows="false"/>
    <box x="120" y="64" z="16" sizex="24" sizey="88" sizez="32" src="Vault" src5="Boards" castShadows="false"/>
    <floor src="Boards" x="144" y="80" z="48" width="8" height="24" castShadows="false"/>
    <object definition="Crystal" x="112" y="44" z="16"/>
    <light x="112" y="44" z="46" size="110" decay="25" intensity="62" color="#c030ff"/>
    <object definition="Gargoyle" x="40" y="16" z="16" orientation="90"><entity delay="40"/></object>
    <object definition="Gargoyle" x="68" y="16" z="16" orientation="90"><entity delay="80"/></object>
    <object definition="Gargoyle" x="96" y="16" z="16" orientation="90"><entity delay="120"/></object>
    <character definition="LooseCrate" x="22" y="112" z="16" id="crate"/>
    <object definition="Sacks" x="12" y="20" z="16"/>
    <object definition="Statue" x="134" y="142" z="48" castShadows="false"/>
    <object definition="Coin" x="54" y="36" z="16"/>
    <object definition="Coin" x="82" y="36" z="16"/>
    <object definition="Heart" x="128" y="122" z="48"/>
    <object definition="Mushrooms" x="112" y="84" z="16" id="step"/>
    <exit points="141,80 152,80 152,104 141,104" to="library" at="8,80,16"/>

    <!-- These two corners are off the screen. -->
    <box src="invisible" x="0" y="8" z="16" sizex="16" sizey="16" sizez="96"/>
    <box src="invisible" x="128" y="136" z="16" sizex="16" sizey="16" sizez="96"/>
  </body>
</scene>
