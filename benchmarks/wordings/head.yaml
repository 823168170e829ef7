name: head
concepts: [{name: hemorrhage}, {name: infarct}, {name: mass}, {name: hydrocephalus}, {name: fracture}, {name: edema}]
