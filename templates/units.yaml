# Units that convert into each other: by dimension, each size with its spellings.
length:
  0.001: [µm, um]
  1: [mm, millimeter, millimeters, millimetre, millimetres, millimetern, 毫米]
  10: [cm, cms, centimeter, centimeters, centimetre, centimetres, zentimeter, zentimetern, 厘米, 公分]
  25.4: [inch, inches]
  1000: [m]
area:
  1: [mm2, 平方毫米]
  100: [cm2, 平方厘米]
volume:
  0.001: [mm3]
  1: [ml, cc, ccm, cm3, milliliter, milliliters, millilitre, millilitres, 毫升]
  1000: [l, liter, liters, litre, litres, 升]
mass:
  0.001: [mg, 毫克]
  1: [g, gram, grams, gramm, grammes, 克]
  1000: [kg, 千克]
speed:
  1: [cm/s, cm/sec]
  100: [m/s, m/sec]
share:
  1: ["%", ％, percent, prozent]
angle:
  1: [°, deg, degree, degrees, grad, degres, 度]
attenuation:
  1: [hu, he, uh]
pressure:
  1: [mmhg]
time:
  1: [day, days, tage, jours, 天]
  7: [week, weeks, wochen, semaines, 周]
  30.4375: [month, months, monate, mois, 个月]
  365.25: [year, years, jahre, ans, 岁]
