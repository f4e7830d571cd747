<!-- What the keep is built from. The art is pale, as light can only darken it. -->
<definitions>
  <media src="art"/>

  <!-- Flames, the crystal and the mushrooms glow; the glints on the water glow and move. -->
  <emissive colors="#dc3c18 #ff8820 #ffd040 #fffad0"/>
  <emissive colors="#6828b0 #b044e8 #f080fc #ffe0ff"/>
  <emissive colors="#188c88 #38dcb0 #c0ffe8"/>
  <cycle colors="#142c64 #183470 #204888 #3068a8 #70b0e0 #285498" ms="200"/>
  <hud colors="#f8ecd4 #100c1c"/>

  <materialDefinition name="Wall" type="tile" diffuse="Wall" bump="WallBump"/>
  <materialDefinition name="Ivy" type="tile" diffuse="Ivy"/>
  <materialDefinition name="Coping" type="tile" diffuse="Coping"/>
  <materialDefinition name="Flags" type="tile" diffuse="Flags"/>
  <materialDefinition name="Tiles" type="tile" diffuse="Tiles"/>
  <materialDefinition name="Boards" type="tile" diffuse="Boards"/>
  <materialDefinition name="Grass" type="tile" diffuse="Grass"/>
  <materialDefinition name="Water" type="tile" diffuse="Water"/>
  <materialDefinition name="Door" type="tile" diffuse="Door"/>

  <!-- Five directions are drawn, a row each, and the other three are their mirror images. -->
  <objectDefinition name="Hero" seeThrough="true">
    <displayModel src="Hero" sheet="32x44" anchor="16,40" mirror="true">
      <animation name="idle" frames="0-3" ms="140"/>
      <animation name="walk" frames="4-9" ms="85"/>
      <animation name="jump" frames="10"/>
      <sprite angle="135" row="0"/>
      <sprite angle="180" row="1"/>
      <sprite angle="225" row="2"/>
      <sprite angle="315" row="3"/>
      <sprite angle="0" row="4"/>
    </displayModel>
    <collisionModel><cylinder radius="5" height="29"/></collisionModel>
  </objectDefinition>

  <!-- A body casts nothing from a light inside it, so these two are as tall as their lights. -->
  <objectDefinition name="Brazier">
    <displayModel src="Brazier" sheet="24x46" anchor="12,40" ms="90"/>
    <collisionModel><cylinder radius="5" height="26"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Crystal">
    <displayModel src="Crystal" sheet="32x54" anchor="16,45" ms="130"/>
    <collisionModel><cylinder radius="6" height="36"/></collisionModel>
  </objectDefinition>

  <objectDefinition name="Crate">
    <displayModel src="Crate" anchor="18,26"/>
    <collisionModel><box width="16" depth="16" height="16"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Barrel">
    <displayModel src="Barrel" anchor="11,22"/>
    <collisionModel><cylinder radius="6" height="16"/></collisionModel>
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
  <objectDefinition name="Tree" shadows="silhouette">
    <displayModel src="Tree" anchor="28,60"/>
    <collisionModel><cylinder radius="4" height="54"/></collisionModel>
  </objectDefinition>
  <objectDefinition name="Bush" castShadows="false">
    <displayModel src="Bush" anchor="14,17"/>
    <collisionModel><cylinder radius="6" height="10"/></collisionModel>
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
