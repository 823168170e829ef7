# The spine. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  spine: {beside: [], en: [spinal, vertebral column], de: [Wirbelsäule], fr: [rachis, colonne vertébrale], zh: [脊柱]}
  cervical spine: {en: [c spine], in: spine, de: [Halswirbelsäule, HWS], fr: [rachis cervical], zh: [颈椎]}
  odontoid process: {en: [odontoid], in: cervical spine, de: [Dens axis], fr: [odontoïde], zh: [齿状突]}
  thoracic spine: {en: [t|dorsal|thoracolumbar spine], in: spine, de: [Brustwirbelsäule, BWS], fr: [rachis dorsal|thoracique], zh: [胸椎]}
  lumbar spine: {en: [lumbar, l spine, lumbosacral spine|], in: spine, de: [Lendenwirbelsäule, LWS], fr: [rachis lombaire], zh: [腰椎]}
  sacrum: {en: [sacral], in: spine, covers: [coccyx], de: [Sakrum, Kreuzbein], fr: [sacrum], zh: [骶骨, 骶椎]}
  sacroiliac joint: {en: [si joint], in: spine, de: [Iliosakralgelenk, ISG], fr: [sacro-iliaque], zh: [骶髂关节]}
  vertebra: {en: [vertebral body|], in: spine, not: [vertebral artery], covers: [[endplate, end plate], pedicle, spinous|transverse process], de: [Wirbelkörper, Wirbel], fr: [vertèbre, vertébral], zh: [椎体]}
  intervertebral disc: {en: [disc space|, disk space|], in: spine, de: [Bandscheibe], fr: [disque, discal], zh: [椎间盘, 椎间隙]}
  facet joint: {en: [facet, zygapophyseal joint], in: spine, de: [Facettengelenk], fr: [articulaire postérieure], zh: [小关节]}
  spinal canal: {en: [central canal, thecal sac], in: spine, de: [Spinalkanal], fr: [canal rachidien], zh: [椎管, 硬膜囊]}
  lateral recess: {en: [subarticular recess|zone], in: spine, de: [Recessus lateralis], fr: [récessus latéral], zh: [侧隐窝]}
  neural foramen: {en: [neural foramina, neuroforamen, neuroforamina, foraminal, neuroforaminal, foramina, intervertebral foramen], in: spine, de: [Neuroforamen], fr: [foramen, foraminal], zh: [椎间孔, 侧隐窝]}
  spinal cord: {en: [cervical|thoracic cord, ventral|dorsal|the cord], in: spine, covers: [[conus medullaris|], cauda equina], de: [Myelon, Rückenmark], fr: [moelle épinière], zh: [脊髓]}
  nerve root: {in: spine, de: [Nervenwurzel], fr: [racine nerveuse], zh: [神经根]}

findings:
  spondylosis: {en: [spondylotic change|, degenerative spine disease, spinal degeneration], is: degenerative change, in: spine, de: [Spondylose, Spondylosis], fr: [spondylose, cervicarthrose, lombarthrose], zh: [颈椎病, 脊柱退变]}
  degenerative disc disease: {en: [disc|disk degeneration|desiccation|disease, degenerative disk disease, discogenic change|disease], abbr: [DDD], is: degenerative change, in: intervertebral disc, with: [desiccation|desiccated|degenerated|degeneration|degenerative], de: [Osteochondrose, Bandscheibendegeneration], fr: [discopathie, discarthrose], zh: [椎间盘 变性|退变]}
  disc space narrowing: {en: [disk space narrowing, disc|disk height loss, loss of disc|disk height], in: intervertebral disc, with: [narrowed], suggests: degenerative disc disease, fr: [pincement discal], zh: [椎间隙 变窄|狭窄], de: [Bandscheibenhöhenminderung]}
  disc herniation: {en: [disk herniation, herniated|prolapsed|slipped disc|disk, herniated nucleus pulposus, HNP, disc|disk prolapse], in: intervertebral disc, short: [herniation], with: [herniated|herniation|protrusion|extrusion], de: [Bandscheibenvorfall, Bandscheibenprolaps], fr: [hernie discale], zh: [椎间盘突出]}
  disc protrusion: {en: [disk protrusion, protruding disc|disk], is: disc herniation, short: [protrusion], de: [Bandscheibenprotrusion], fr: [protrusion discale]}
  disc extrusion: {en: [disk extrusion, extruded disc|disk], is: disc herniation, short: [extrusion], covers: [[sequestered disc|disk]], zh: [椎间盘脱出]}
  disc bulge: {en: [disk|annular bulge, bulging disc|disk|annulus], in: intervertebral disc, short: [bulge], with: [bulge|bulging], de: [Bandscheibenvorwölbung], fr: [bombement|débord discal], zh: [椎间盘膨出]}
  annular fissure: {en: [annular tear], in: intervertebral disc, zh: [纤维环撕裂]}
  disc osteophyte complex: {en: [disk osteophyte complex], is: osteophyte, in: intervertebral disc}
  schmorl node: {en: [schmorl's node], in: vertebra, zh: [许莫氏结节]}
  modic change: {en: [degenerative| endplate change], is: degenerative change, in: vertebra, zh: [终板炎]}
  facet arthropathy: {en: [facet joint| arthrosis|hypertrophy|osteoarthritis|degeneration|disease], is: osteoarthritis, in: facet joint, with: [degenerative|degeneration|osteoarthritis|arthrosis|arthropathy|arthritis|hypertrophy|hypertrophic], de: [Spondylarthrose], fr: [arthrose zygapophysaire|interapophysaire], zh: [小关节 增生|退变]}
  ligamentum flavum hypertrophy: {en: [ligamentum flavum thickening], in: spinal canal, zh: [黄韧带 肥厚|增厚]}
  uncovertebral hypertrophy: {en: [uncovertebral joint| hypertrophy|arthrosis|spurring|osteophyte, uncinate hypertrophy|spurring], is: degenerative change, in: cervical spine, de: [Unkovertebralarthrose], fr: [uncarthrose], zh: [钩椎关节增生]}
  ossification of the posterior longitudinal ligament: {en: [OPLL], in: spine, lasts: true, zh: [后纵韧带骨化]}
  vacuum phenomenon: {en: [vacuum disc|disk], is: degenerative change, in: intervertebral disc, de: [Vakuumphänomen], zh: [真空征]}
  baastrup disease: {en: [baastrup, kissing spine], is: degenerative change, in: spine}
  scheuermann disease: {en: [scheuermann], in: spine, lasts: true}
  spinal stenosis: {en: [spinal|central| canal stenosis|narrowing, central stenosis], is: stenosis, in: spinal canal, with: [narrowed|narrowing|stenosis|stenotic|compromise], de: [Spinalkanalstenose], fr: [sténose canalaire, canal étroit], zh: [椎管狭窄], de with: [Einengung, eingeengt], fr with: [rétréci]}
  foraminal stenosis: {en: [foraminal|neuroforaminal narrowing|stenosis|encroachment|compromise], is: stenosis, in: neural foramen, with: [narrowed|narrowing|stenosis|stenotic|encroachment|compromise], apart: [foramen + compromised|narrowed|stenotic], de: [Foramenstenose, Neuroforamenstenose], fr: [sténose foraminale], zh: [椎间孔 狭窄|变窄], de with: [Einengung, eingeengt], fr with: [rétréci]}
  nerve root compression: {en: [nerve_root|root|neural impingement|compression], in: nerve root, with: [compressed|compression|compresses|impinged|impinges|impingement|impinging|displacement|displaces], de: [Wurzelkompression], fr: [conflit disco-radiculaire], zh: [神经根受压]}
  cord compression: {en: [cord impingement|flattening], in: spinal cord, with: [compressed|compression|compresses|impinged|impinges|impingement|impinging|flattens|flattened|flattening|deforms|deformity|indents], de: [Myelonkompression], fr: [compression médullaire], zh: [脊髓受压]}
  myelopathy: {en: [cord signal abnormality|change, abnormal|increased cord signal], in: spinal cord, covers: [myelomalacia, cord edema], de: [Myelopathie], fr: [myélopathie], zh: [脊髓变性]}
  myelitis: {is: inflammation, in: spinal cord, fr: [myélite], zh: [脊髓炎]}
  syrinx: {en: [syringomyelia, hydromyelia, syringohydromyelia], in: spinal cord, de: [Syringomyelie], fr: [syringomyélie], zh: [脊髓空洞], codes: ["OIFM:OIFM_GMTS_032082", "GAMUTS:32082"]}
  tethered cord: {in: spinal cord, zh: [脊髓栓系]}
  spina bifida: {en: [spinal dysraphism], in: spine, lasts: true, covers: [myelomeningocele, meningocele], zh: [脊柱裂, 脊膜膨出]}
  tarlov cyst: {en: [perineural cyst], is: cyst, in: nerve root, zh: [骶管囊肿]}
  spondylolisthesis: {en: [listhesis], in: spine, de: [Spondylolisthesis, Wirbelgleiten], fr: [spondylolisthésis], zh: [滑脱]}
  anterolisthesis: {is: spondylolisthesis, opposite: retrolisthesis, fr: [antélisthésis]}
  retrolisthesis: {is: spondylolisthesis, fr: [rétrolisthésis]}
  spondylolysis: {en: [pars interarticularis| defect], in: vertebra, lasts: true, de: [Spondylolyse], fr: [lyse isthmique], zh: [峡部裂]}
  scoliosis: {en: [scoliotic, spinal curvature], in: spine, lasts: true, covers: [[dextroscoliosis, dextrocurvature, dextroconvex curvature], [levoscoliosis, levocurvature, levoconvex curvature], kyphoscoliosis, rotoscoliosis], with: [curvature|curve convex], de: [Skoliose], fr: [scoliose], zh: [脊柱侧 弯|凸], codes: ["OIFM:OIFM_CDE_000051", "RADELEMENT:RDES51"]}
  kyphosis: {en: [kyphotic, hyperkyphosis, gibbus], in: spine, lasts: true, de: [Kyphose], fr: [cyphose], zh: [后凸]}
  loss of lordosis: {en: [straightening|reversal|loss of the| normal| cervical|lumbar| lordosis], in: spine, de: [Steilstellung], fr: [rectitude], zh: [生理曲度变直]}
  vertebral fracture: {en: [spinal|spine fracture], is: fracture, in: vertebra, covers: [burst|chance fracture], de: [Wirbelkörperfraktur, Wirbelfraktur], fr: [fracture vertébrale], zh: [椎体骨折]}
  compression fracture: {en: [wedge fracture, compression|wedge deformity, vertebral collapse|compression, vertebra plana], is: vertebral fracture, de: [Kompressionsfraktur, Sinterungsfraktur, Sinterung], fr: [tassement vertébral|], zh: [压缩 性| 骨折]}
  vertebral wedging: {en: [anterior wedging, vertebral body| height loss], in: vertebra, suggests: compression fracture, de: [Keilwirbel], zh: [楔形变]}
  hemivertebra: {in: vertebra, lasts: true, zh: [半椎体], codes: ["OIFM:OIFM_OIDM_246218"]}
  block vertebra: {en: [klippel feil], in: vertebra, lasts: true, de: [Blockwirbel]}
  vertebral hemangioma: {is: hemangioma, in: vertebra, de: [Wirbelhämangiom], fr: [angiome vertébral], zh: [椎体血管瘤]}
  odontoid fracture: {en: [dens fracture], is: vertebral fracture, in: odontoid process, de: [Densfraktur], zh: [齿状突骨折]}
  atlantoaxial subluxation: {en: [atlantoaxial instability], is: subluxation, in: cervical spine, zh: [寰枢关节半脱位]}
  facet dislocation: {en: [jumped|perched|locked facet], is: dislocation, in: facet joint}
  transitional vertebra: {in: vertebra, lasts: true, covers: [sacralization, lumbarization]}
  diffuse idiopathic skeletal hyperostosis: {abbr: [DISH], is: degenerative change, in: spine, lasts: true, codes: ["OIFM:OIFM_OIDM_990401"]}
  ankylosing spondylitis: {en: [bamboo spine], is: arthritis, in: spine, de: [Morbus Bechterew], fr: [spondylarthrite ankylosante], zh: [强直性脊柱炎]}
  sacroiliitis: {is: arthritis, in: sacroiliac joint, de: [Sakroiliitis], fr: [sacro-iliite], zh: [骶髂关节炎]}
  discitis: {en: [spondylodiscitis, diskitis], is: infection, in: intervertebral disc, de: [Spondylodiszitis], fr: [spondylodiscite], zh: [椎间盘炎]}
  epidural abscess: {is: abscess, in: spinal canal}
  arachnoiditis: {is: inflammation, in: spinal canal}
  epidural lipomatosis: {in: spinal canal}
  radiculopathy: {in: nerve root}

devices:
  spinal hardware: {en: [spinal fixation|instrumentation|rod, fusion hardware], is: orthopedic hardware, in: spine, covers: [pedicle screw, [interbody cage|spacer|graft], harrington rod]}

procedures:
  spinal fusion: {en: [spondylodesis], in: spine, covers: [cervical|lumbar|interbody fusion, ACDF], is: postoperative change, de: [Spondylodese], fr: [arthrodèse], zh: [椎体融合], codes: ["OIFM:OIFM_OIDM_016925"]}
  laminectomy: {en: [hemilaminectomy, laminotomy], in: spine, is: postoperative change, de: [Laminektomie], fr: [laminectomie], zh: [椎板切除]}
  discectomy: {en: [diskectomy, microdiscectomy, microdiskectomy], in: intervertebral disc, is: postoperative change}
  vertebroplasty: {en: [vertebral augmentation], in: vertebra, covers: [kyphoplasty], de: [Vertebroplastie, Kyphoplastie], fr: [cimentoplastie], zh: [椎体成形]}
