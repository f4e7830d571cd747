<!-- The picture is clear above the balustrade, and the far layers show through. -->
<room background="Terrace" viewport="0,0,0,-30">
  <head>
    <definitions src="cast.xml"/>
    <dialogue src="terrace.yarn"/>
    <sound name="toll" tempo="40" wave="sine" decay="1500" volume="70">
      <track>G3</track> <track volume="60">G4</track> <track volume="35">Bb4</track> <track volume="20">D5</track>
    </sound>
    <objectDefinition name="Bell" extends="Prop" unlit="true">
      <displayModel src="Bell" sheet="48x42">
        <animation name="still" frames="0"/>
        <animation name="ring" frames="1, 2, 2, 1, 0, 3, 4, 4, 3, 0" ms="110" loop="false"/>
      </displayModel>
      <frameSound animation="ring" frames="1, 6" sound="toll"/>
    </objectDefinition>
    <objectDefinition name="Boat" extends="Prop" unlit="true">
      <displayModel src="Boat" sheet="20x15"><animation name="idle" frames="0-1" ms="400"/></displayModel>
    </objectDefinition>
  </head>
  <body>
    <on event="enter" node="Terrace"/>
    <on item="any" node="NoUse"/>

    <layer src="Sky" parallax="0.15"/>
    <layer src="Sea" sheet="400x56" ms="320" y="100" parallax="0.15"/>
    <layer src="Cliffs" x="160" y="60" parallax="0.3"/>
    <layer src="Grass" y="168" parallax="1.5 1"/>

    <walkbox points="22,148 50,148 56,158 390,158 394,202 6,202 8,158 18,158"/>
    <obstacle points="290,165 308,165 308,173 290,173"/>
    <obstacle points="344,165 362,165 362,173 344,173"/>
    <scaling method="y" top="150" topScale="1" bottom="202" bottomScale="1.2" topSpeedY="0.6" bottomSpeedY="0.8"/>
    <walkbehind src="Belfry" x="284" y="48" baseline="170"/>
    <tint points="0,140 400,140 400,208 0,208" color="#ffd8c8" intensity="95"/>

    <hotspot name="Sea" points="76,100 280,100 280,126 76,126" stand="190,160" facing="up">
      <on verb="Look" node="LookAtSea"/>
    </hotspot>
    <exit name="To the hall" points="17,86 55,86 55,152 17,152" to="hall" at="105,126" facing="down"/>

    <character id="wren" definition="Visitor" x="44" y="166" orientation="0"/>
    <character id="anselm" definition="Monk" x="36" y="156" hidden="true"/>
    <object id="bell" name="Bell" definition="Bell" x="326" y="125" baseline="169" scaled="false" stand="326,176">
      <on verb="Ring" node="RingBell"/>
      <on verb="Look" node="LookAtBell"/>
      <on item="clapper" node="Ending"/>
    </object>
    <object id="boat" definition="Boat" x="104" y="114" parallax="0.15" scaled="false" hidden="true"/>
  </body>
</room>
