name: head
concepts: [{name: hemorrhage}, {name: infarct}, {name: mass}, {name: midline_shift}, {name: hydrocephalus}, {name: fracture}, {name: edema}]
