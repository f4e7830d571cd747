<!-- What every scene shares. The art is pale, as light can only darken it. -->
<definitions>
  <definitions src="story.xml"/>
  <media src="art"/>
  <media src="art/made"/>
  <definitions src="sound.xml"/>
  <!-- Flames, stained glass and mushrooms glow. -->
  <emissive colors="#dc3c18 #ff8820 #ffd040 #fffad0"/>
  <emissive colors="#6828b0 #b044e8 #f080fc #ffe0ff"/>
  <emissive colors="#188c88 #38dcb0 #c0ffe8"/>
  <hud colors="#100c1c #f8ecd4 #f0b840 #e85450 #585878 #70a0e0"/>
</definitions>
