name: abdomen
concepts: [{name: free_air}, {name: free_fluid}, {name: gallstone}, {name: hydronephrosis}, {name: bowel_obstruction}, {name: abscess}, {name: lymphadenopathy}]
