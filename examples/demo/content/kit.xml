<!-- What the isometric scenes are built from. -->
<definitions>
  <definitions src="colours.xml"/>
  <definitions src="cast.xml"/>
  <!-- The torch goes everywhere, so each palette must allow for it. -->
  <light runtime="true" intensity="95" color="#ffa030"/>

  <materialDefinition name="Wall" type="tile" diffuse="Wall"/>
  <materialDefinition name="Ivy" type="tile" diffuse="Ivy"/>
  <materialDefinition name="Vault" type="tile" diffuse="Vault"/>
  <materialDefinition name="Rock" type="tile" diffuse="Rock"/>
  <materialDefinition name="Coping" type="tile" diffuse="Coping"/>
  <materialDefinition name="Flags" type="tile" diffuse="Flags"/>
  <materialDefinition name="Cobbles" type="tile" diffuse="Cobbles"/>
  <materialDefinition name="Tiles" type="tile" diffuse="Tiles"/>
  <materialDefinition name="Boards" type="tile" diffuse="Boards"/>
  <materialDefinition name="Grass" type="tile" diffuse="Grass"/>
  <materialDefinition name="Carpet" type="tile" diffuse="Carpet"/>
  <materialDefinition name="Dial" type="tile" diffuse="Dial"/>
  <materialDefinition name="Sea" type="tile" diffuse="Sea"/>
  <materialDefinition name="Portal" type="tile" diffuse="Portal"/>
  <materialDefinition name="Door" type="tile" diffuse="Door"/>
  <materialDefinition name="Grate" type="tile" diffuse="Grate"/>
  <materialDefinition name="Window" type="tile" diffuse="Window"/>
  <materialDefinition name="Shelves" type="tile" diffuse="Shelves"/>
  <materialDefinition name="Glow" type="tile" diffuse="Glow"/>

  <!-- To use. A body casts nothing from a light inside it, so fires are as tall as their lights. -->
  <objectDefinition name="Brazier" castShadows="false">
    <displayModel src="Brazier" sheet="28x48" anchor="14,42">
      <animation name="off" frames="0"/>
      <animation name="on" frames="1-4" ms="133"/>
    </displayModel>
    <collisionModel><cylinder radius="5" height="26"/></collisionModel>
    <frameSound animation="on" frames="1" sound="crackle"/>
  </objectDefinition>
  <objectDefinition name="Beacon">
    <displayModel src="Beacon" sheet="56x84" anchor="28,72">
      <animation name="off" frames="0"/>
      <animation name="on" frames="1-4" ms="133"/>
    </displayModel>
    <collisionModel><cylinder radius="8" height="44"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Lever" castShadows="false">
    <displayModel src="Lever" sheet="28x30" anchor="14,23">
      <animation name="off" frames="0"/>
      <animation name="on" frames="1"/>
    </displayModel>
    <collisionModel><cylinder radius="4" height="16"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Lift">
    <displayModel src="Lift" anchor="32,24"/>
    <collisionModel><box width="28" depth="28" height="4"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Glint" solid="false" castShadows="false">
    <displayModel src="Glint" sheet="9x9" ms="533" anchor="4,20"/>
    <collisionModel><cylinder radius="1" height="20"/></collisionModel>
  </objectDefinition>

  <!-- To pick up. -->
  <objectDefinition name="Coin" solid="false" castShadows="false" unlit="true">
    <displayModel src="Coin" sheet="12x16" anchor="6,18">
      <animation name="spin" frames="0-3" times="1200, 133, 133, 133"/>
    </displayModel>
    <collisionModel><cylinder radius="4" height="14"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Key" solid="false" castShadows="false" unlit="true">
    <displayModel src="Key" anchor="8,24"/>
    <collisionModel><cylinder radius="5" height="20"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Heart" solid="false" castShadows="false" unlit="true">
    <displayModel src="Heart" anchor="7,19"/>
    <collisionModel><cylinder radius="4" height="16"/></collisionModel>
  </objectDefinition>

  <!-- Scenery. -->
  <objectDefinition name="Crate">
    <displayModel src="Crate" anchor="18,26"/>
    <collisionModel><box width="16" depth="16" height="16"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Barrel">
    <displayModel src="Barrel" anchor="11,22"/>
    <collisionModel><cylinder radius="6" height="16"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Sacks" castShadows="false">
    <displayModel src="Sacks" anchor="16,20"/>
    <collisionModel><cylinder radius="8" height="14"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Table">
    <displayModel src="Table" anchor="26,32"/>
    <collisionModel><box width="26" depth="14" height="16"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Column">
    <displayModel src="Column" anchor="14,52"/>
    <collisionModel><cylinder radius="5" height="44"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Stump">
    <displayModel src="Stump" anchor="14,28"/>
    <collisionModel><cylinder radius="5" height="20"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Statue">
    <displayModel src="Statue" anchor="16,45"/>
    <collisionModel><cylinder radius="6" height="38"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Crystal" castShadows="false" hum="crystal">
    <displayModel src="Crystal" sheet="32x54" ms="267" anchor="16,45"/>
    <collisionModel><cylinder radius="6" height="36"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Tree" castShadows="false">
    <displayModel src="Tree" anchor="28,60"/>
    <collisionModel><cylinder radius="4" height="54"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Bush" castShadows="false">
    <displayModel src="Bush" anchor="14,17"/>
    <collisionModel><cylinder radius="6" height="10"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Merlon" solid="false" castShadows="false">
    <displayModel src="Merlon" sheet="28x24" anchor="14,17">
      <animation name="along" frames="0"/>
      <animation name="across" frames="1"/>
    </displayModel>
    <collisionModel><box width="8" depth="8" height="8"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Post" castShadows="false">
    <displayModel src="Post" anchor="8,27"/>
    <collisionModel><cylinder radius="2" height="24"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Boat" solid="false" castShadows="false">
    <displayModel src="Boat" anchor="32,28"/>
    <collisionModel><box width="36" depth="14" height="6"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Mushrooms" solid="false" castShadows="false">
    <displayModel src="Mushrooms" anchor="13,17"/>
    <collisionModel><cylinder radius="4" height="12"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Banner" solid="false" castShadows="false">
    <displayModel src="Banner" anchor="8,36"/>
    <collisionModel><box width="14" depth="1" height="32"/></collisionModel>
  </objectDefinition>
</definitions>
