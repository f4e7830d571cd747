<!-- A roofless keep on an island. The lake is at z = 0 and the ground at z = 8.

                  cistern
          shrine           store          +x runs up and right, +y down and right.
                 courtyard
-->
<scene gridsize="8" levelsize="8" projection="pixel" hint="Arrows: walk    X or (B): jump">
  <head>
    <definitions src="kit.xml"/>
    <light intensity="28" color="#7080ff" horizontal="90" vertical="70"/>
    <!-- The torch goes everywhere, so the palette must allow for it everywhere. -->
    <light runtime="true" intensity="95" color="#ff9408"/>
  </head>
  <body>
    <character id="hero" definition="Hero" x="276" y="336" z="8" orientation="180"/>
    <light id="torch" x="276" y="336" z="35" size="88" decay="28" intensity="95" color="#ff9408" flicker="15"/>
    <light id="moon" x="-2137" y="-1421" z="2600" intensity="27" color="#70b0ff"/>
    <camera x="268" y="312" z="26"/>

    <!-- The lake, the shore, and a fence that keeps the hero in. Frames are much cheaper when planes
         that have nothing to shade cast no shadows, and those that need no light receive none. -->
    <floor src="Water" width="192" height="600" receiveLights="false" castShadows="false"/>
    <floor src="Water" x="192" width="424" height="160" receiveLights="false" castShadows="false"/>
    <floor src="Water" x="192" y="416" width="424" height="184" receiveLights="false" castShadows="false"/>
    <floor src="Water" x="456" y="160" width="160" height="256" receiveLights="false" castShadows="false"/>
    <wall src="Coping" x="192" y="160" size="256" height="8" direction="vertical" receiveLights="false" castShadows="false"/>
    <wall src="Coping" x="192" y="416" size="264" height="8" receiveLights="false" castShadows="false"/>
    <wall src="invisible" x="192" y="160" z="8" size="256" height="96" direction="vertical"/>
    <wall src="invisible" x="192" y="416" z="8" size="264" height="96"/>
    <wall src="invisible" x="192" y="160" z="56" size="264" height="48"/>
    <wall src="invisible" x="456" y="160" z="56" size="256" height="48" direction="vertical"/>

    <!-- The two outer walls. A whole box casts one shadow, where loose walls would cast one each. -->
    <box x="192" y="160" z="8" sizex="264" sizey="8" sizez="48" src="Wall" src5="Coping"/>
    <box x="448" y="168" z="8" sizex="8" sizey="248" sizez="48" src="Wall" src5="Coping"/>

    <!-- The inner wall along x, with the door and an archway. -->
    <box x="192" y="272" z="8" sizex="56" sizey="8" sizez="48" src="Ivy" src5="Coping"/>
    <box x="248" y="272" z="48" sizex="24" sizey="8" sizez="8" src="Wall" src5="Coping"/>
    <wall src="Wall" x="248" y="280" z="8" size="24" height="40">
      <hole id="door" src="Door" u="0" v="0" width="24" height="40"/>
    </wall>
    <box x="272" y="272" z="8" sizex="104" sizey="8" sizez="48" src="Wall" src5="Coping"/>
    <box x="376" y="272" z="48" sizex="32" sizey="8" sizez="8" src="Wall" src5="Coping"/>
    <box x="408" y="272" z="8" sizex="40" sizey="8" sizez="48" src="Wall" src5="Coping"/>

    <!-- The inner wall along y, with an archway and a breach that is too high to jump from the ground. -->
    <box x="320" y="168" z="8" sizex="8" sizey="32" sizez="48" src="Wall" src5="Coping"/>
    <box x="320" y="200" z="8" sizex="8" sizey="40" sizez="32" src="Wall" src5="Coping"/>
    <box x="320" y="240" z="8" sizex="8" sizey="32" sizez="48" src="Wall" src5="Coping"/>
    <box x="320" y="280" z="8" sizex="8" sizey="56" sizez="48" src="Ivy" src5="Coping"/>
    <box x="320" y="336" z="48" sizex="8" sizey="32" sizez="8" src="Wall" src5="Coping"/>
    <box x="320" y="368" z="8" sizex="8" sizey="48" sizez="48" src="Ivy" src5="Coping"/>

    <!-- The courtyard. -->
    <floor src="Flags" x="192" y="272" z="8" width="136" height="104" castShadows="false"/>
    <floor src="Grass" x="192" y="376" z="8" width="136" height="40" castShadows="false"/>
    <object definition="Brazier" x="216" y="300" z="8"/>
    <light x="216" y="300" z="32" size="56" decay="30" intensity="90" color="#ff8010" flicker="30"/>
    <object definition="Tree" x="304" y="400" z="8"/>
    <object definition="Bush" x="206" y="400" z="8"/>
    <object definition="Banner" x="294" y="281" z="18"/>
    <object definition="Stump" x="224" y="344" z="8"/>
    <object definition="Barrel" x="312" y="290" z="8"/>
    <object definition="Barrel" x="312" y="304" z="8"/>
    <character id="yardCrate" definition="Crate" x="288" y="352" z="8"/>
    <event name="threshold" x="240" y="256" z="8" width="40" depth="48" height="32" hint="Z or (A): door"/>

    <!-- The shrine. As a character, the crystal does not dither away when the hero is behind it. -->
    <floor src="Tiles" x="192" y="168" z="8" width="136" height="104" castShadows="false"/>
    <character definition="Crystal" x="260" y="228" z="8"/>
    <light x="260" y="228" z="38" size="160" decay="40" intensity="68" color="#b818ff"/>
    <object definition="Banner" x="228" y="169" z="18"/>
    <object definition="Banner" x="288" y="169" z="18"/>
    <object definition="Statue" x="256" y="180" z="8"/>
    <object definition="Column" x="216" y="204" z="8"/>
    <character id="shrineCrate" definition="Crate" x="292" y="220" z="8"/>
    <event name="breach" x="272" y="200" z="8" width="48" depth="40" height="48" hint="Push the crate, then climb it"/>

    <!-- The store. -->
    <floor src="Boards" x="328" y="272" z="8" width="120" height="144" castShadows="false"/>
    <object definition="Brazier" x="428" y="388" z="8"/>
    <light x="428" y="388" z="32" size="72" decay="30" intensity="90" color="#ff8010" flicker="30" bump="true"/>
    <object definition="Crate" x="392" y="320" z="8"/>
    <object definition="Crate" x="380" y="388" z="8"/>
    <object definition="Crate" x="438" y="292" z="8"/>
    <object definition="Crate" x="438" y="310" z="8"/>
    <object definition="Crate" x="438" y="294" z="24"/>
    <object definition="Barrel" x="439" y="332" z="8"/>
    <object definition="Barrel" x="420" y="289" z="8"/>

    <!-- The cistern, where the lake has come in. -->
    <floor src="Flags" x="328" y="168" z="8" width="40" height="104" castShadows="false"/>
    <floor src="Flags" x="368" y="240" z="8" width="80" height="32" castShadows="false"/>
    <floor src="Water" x="368" y="168" width="80" height="72" castShadows="false"/>
    <wall src="Coping" x="368" y="168" size="80" height="8" castShadows="false"/>
    <wall src="Coping" x="448" y="168" size="72" height="8" direction="vertical" castShadows="false"/>
    <wall src="Coping" x="368" y="168" size="72" height="8" direction="vertical" receiveLights="false" castShadows="false"/>
    <wall src="Coping" x="368" y="240" size="80" height="8" receiveLights="false" castShadows="false"/>
    <object definition="Column" x="392" y="192"/>
    <object definition="Stump" x="424" y="216"/>
    <object definition="Mushrooms" x="356" y="178" z="8"/>
    <object definition="Mushrooms" x="436" y="180"/>
    <light id="glow" x="430" y="186" z="16" size="80" decay="15" intensity="75" color="#48ffb0"/>
  </body>
</scene>
