<!-- An adventure room, whose puzzle is in `story/cell.yarn`. -->
<room background="Cell" walkSpeed="70" title="Maud's Room" music="hearth">
  <on event="enter" node="LightTorch"/>
  <on verb="Hint" node="CellHints"/>
  <head>
    <definitions src="../rooms.xml"/>
    <light intensity="92" color="#ffe8d0"/>
    <objectDefinition name="Hearth" solid="false" castShadows="false" unlit="true">
      <displayModel src="Hearth" sheet="48x48" anchor="24,42" ms="133"/>
      <collisionModel><cylinder radius="8" height="30"/></collisionModel>
    </objectDefinition>
    <objectDefinition name="Fish" solid="false" castShadows="false">
      <displayModel src="Fish" anchor="10,38"/>
      <collisionModel><cylinder radius="3" height="30"/></collisionModel>
    </objectDefinition>
    <objectDefinition name="Spot" solid="false" castShadows="false" unlit="true">
      <displayModel src="Glint" sheet="9x9" anchor="4,36" ms="533"/>
      <collisionModel><cylinder radius="1" height="36"/></collisionModel>
    </objectDefinition>
  </head>
  <body>
    <walkbox points="26,180 56,180 62,194 182,194 186,180 214,180 208,200 186,208 182,234 54,234 48,204 30,198"/>
    <scaling method="y" top="178" topScale="0.8" bottom="234" bottomScale="1" topSpeedY="0.6" bottomSpeedY="0.7"/>
    <obstacle points="104,190 132,190 132,205 104,205"/>
    <exit id="door" enabled="false" points="184,176 216,176 216,184 184,184" to="court" at="180,192,16"/>

    <object definition="Hearth" x="89" y="181" scale="0.85"/>
    <object id="herring" definition="Fish" x="68" y="190" z="26" reach="36">
      <on verb="Use" node="Herring"/>
    </object>

    <object id="cat" definition="Cat" x="150" y="222" reach="28">
      <on verb="Use" node="Cat"/>
    </object>

    <object id="bed" definition="Spot" x="156" y="194">
      <on verb="Use" node="Bed"/>
    </object>

    <object id="lock" definition="Spot" x="196" y="180">
      <on verb="Use" node="CellDoor"/>
    </object>

    <object id="maud" definition="Maud" x="118" y="200" reach="32">
      <on verb="Use" node="Maud"/>
    </object>
  </body>
</room>
