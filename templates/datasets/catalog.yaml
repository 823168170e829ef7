# What `conceptkit data` says of each data set. NAME is read by conceptkit/datasets/NAME.py.
# One without a `source` is generated.
format_version: 1
datasets:
  demo_chest:
    contents: Generated chest radiographs with reports and boxes
    layout: [archive.csv, boxes.csv, images/]
  demo_lesions:
    contents: Generated ultrasound lesions with masks, descriptors and diagnoses
    layout: [archive.csv, images/, masks/]
  openi:
    contents: Chest X-rays with reports and MeSH codes (Open-I, Indiana University)
    source: https://openi.nlm.nih.gov/ (imgs/collections/NLMCXR_reports.tgz and NLMCXR_png.tgz)
    terms: CC BY-NC-ND 4.0
    credit: Demner-Fushman et al., JAMIA 2016
    layout:
      - ecgen-radiology/N.xml, and CXR*.png in the folder or up to two levels under it
      - or indiana_reports.csv, indiana_projections.csv and images/
  chexlocalize:
    contents: CheXpert's validation and test images with radiologists' labels and segmentations
    source: https://stanfordaimi.azurewebsites.net/datasets/23c56a0d-15de-405b-87c8-99c30138950c
    terms: Stanford AIMI's agreement, which you accept on registering
    credit: Saporta et al., Nat Mach Intell 4:867 (2022); Irvin et al., AAAI 2019
    layout:
      - CheXpert/{val,test}_labels.csv
      - CheXpert/{val,test}/patientN/studyN/viewN_frontal.jpg
      - CheXlocalize/gt_segmentations_{val,test}.json
  breast_usg:
    contents: Breast ultrasound with masks, BI-RADS descriptors and pathology (BrEaST)
    source: https://www.cancerimagingarchive.net/collection/breast-lesions-usg/
    terms: CC BY 4.0
    credit: Pawłowska et al., Sci Data 11:148 (2024)
    layout: [BrEaST*.xlsx, caseNNN.png and caseNNN_tumor.png in one folder]
  bus_bra:
    contents: Breast ultrasound with masks, BI-RADS categories and pathology (BUS-BRA)
    source: https://zenodo.org/records/8231412
    terms: CC BY 4.0
    credit: Gómez-Flores et al., Med Phys 51:3110 (2024)
    layout: [bus_data.csv, Images/bus_NNNN-l.png, Masks/mask_NNNN-l.png]
  cbis_ddsm:
    contents: Masses and calcifications on mammograms, with descriptors and pathology (CBIS-DDSM)
    source: https://www.cancerimagingarchive.net/collection/cbis-ddsm/
    terms: CC BY 3.0
    credit: Lee et al., Sci Data 4:170177 (2017)
    layout:
      - "{mass,calc}_case_description_{train,test}_set.csv"
      - the crops' DICOM files, under folders named as in the tables (Mass-Training_P_00001_LEFT_CC_1/)
  cesm:
    contents: Contrast-enhanced mammograms with one-line findings and pathology (CDD-CESM)
    source: https://www.cancerimagingarchive.net/collection/cdd-cesm/
    terms: CC BY 4.0
    credit: Khaled et al., Sci Data 9:122 (2022)
    layout:
      - Radiology*annotations.xlsx, and the subtracted images (P1_L_CM_MLO.jpg) at any depth
      - or breasts.csv with the columns id, patient, image, report, pathology and label
  cub:
    contents: Bird species with attributes (CUB-200-2011)
    source: https://www.vision.caltech.edu/datasets/cub_200_2011/
    terms: Non-commercial research
    credit: Wah et al., Caltech technical report CNS-TR-2011-001
    layout:
      - images/, images.txt, classes.txt, image_class_labels.txt and train_test_split.txt
      - attributes/class_attribute_labels_continuous.txt
      - attributes.txt, in that folder or beside it
