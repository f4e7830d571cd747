<!-- Each name becomes a constant in `sounds` or `music`. Edit and save while the game runs.
     To use a WAV, a jsfxr JSON, a MOD or an XM, put it in `art` and write src="its name". -->
<definitions>
  <sound name="jump" wave="pulse" tempo="400" decay="220" slide="90" volume="55">E4</sound>
  <!-- Priority 0 keeps these from breaking into the music on a buzzer. -->
  <sound name="step" wave="noise" tempo="900" decay="55" slide="-200" volume="35" priority="0">G3</sound>
  <sound name="ring" wave="sine" volume="16" priority="0" range="140">B5</sound>

  <!-- Two notes to a beat. `-` holds a note, `.` is a rest, and `|` is only for the eye. -->
  <music name="stroll" tempo="92" steps="2">
    <track wave="triangle" decay="1800">
      E5 - B4 - G5 - F#5 E5 | G5 - - E5 C5 - . . | D5 - G5 - B5 - A5 G5 | F#5 - - D5 A4 - . .
      E5 - B4 - G5 - A5 B5  | C6 - - B5 G5 - E5 - | A5 - F#5 - D#5 - F#5 - | E5 - - - - - . .
    </track>
    <track wave="pulse" decay="500" volume="35">
      E3 B3 E4 B3 G4 B3 E4 B3 | C3 G3 C4 G3 E4 G3 C4 G3 | G3 B3 D4 B3 G4 B3 D4 B3 | D3 A3 D4 A3 F#4 A3 D4 A3
      E3 B3 E4 B3 G4 B3 E4 B3 | C3 G3 C4 G3 E4 G3 C4 G3 | B2 F#3 B3 F#3 A3 F#3 B3 F#3 | E3 B3 E4 B3 G4 B3 E4 B3
    </track>
  </music>
</definitions>
